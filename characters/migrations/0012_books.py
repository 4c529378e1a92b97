import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('characters', '0011_controllers'),
    ]

    operations = [
        migrations.CreateModel(
            name='StoredBook',
            fields=[
                ('digest', models.CharField(max_length=32, primary_key=True, serialize=False)),
                ('code', models.CharField(max_length=80)),
                ('name', models.CharField(max_length=80)),
                ('content', models.TextField()),
                ('size', models.PositiveIntegerField()),
                ('entry_count', models.PositiveIntegerField()),
                ('stored_report', models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name='table',
            name='books_version',
            field=models.CharField(blank=True, default='', max_length=32),
        ),
        migrations.AddField(
            model_name='table',
            name='ticks',
            field=models.JSONField(default=list),
        ),
        migrations.CreateModel(
            name='ShelvedBook',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_current', models.BooleanField(default=True)),
                ('table', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='shelved', to='characters.table')),
                ('book', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='shelvings', to='characters.storedbook')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('table', 'book'), name='book_shelved_once')],
            },
        ),
    ]
