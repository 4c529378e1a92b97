import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0005_event_dates"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Leftover",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "held_until",
                    models.DateTimeField(
                        help_text="Until then it is in use, as by an import that is filling it.", null=True
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(fields=["table", "created"], name="cards_at_table"),
        ),
        migrations.AddIndex(
            model_name="card",
            index=models.Index(fields=["character"], name="cards_of_character"),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(condition=models.Q(("card__isnull", False)), fields=["card"], name="events_of_card"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(fields=["table"], name="rolls_at_table"),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("character__isnull", False)), fields=["character"], name="rolls_of_character"
            ),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("roller__isnull", False)), fields=["roller"], name="rolls_of_roller"
            ),
        ),
        migrations.AddField(
            model_name="leftover",
            name="table",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.table"
            ),
        ),
        migrations.AddField(
            model_name="leftover",
            name="user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
    ]
