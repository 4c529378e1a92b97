from django.urls import path

from transfers import update_views, views

app_name = "transfers"

urlpatterns = [
    path("runners/import/", views.import_page, name="import"),
    path("runners/import/preview/", views.preview, name="preview"),
    path("runners/import/save/", views.save, name="save"),
    path("runners/<id:pk>/export/", views.export, name="export"),
    path("runners/<id:pk>/hand-over/", views.hand_over, name="hand_over"),
    path("runners/<id:pk>/hand-over/form/", views.hand_over_form, name="hand_over_form"),
    path("runners/<id:pk>/update/", update_views.update_page, name="update_page"),
    path("runners/<id:pk>/update/preview/", update_views.preview_update, name="preview_update"),
    path("runners/<id:pk>/update/save/", update_views.update, name="update"),
    path("runners/<id:pk>/match/", update_views.rematch_page, name="rematch_page"),
    path("runners/<id:pk>/match/save/", update_views.rematch, name="rematch"),
    path("runners/<id:pk>/convert/", views.conversion, name="conversion"),
    path("runners/<id:pk>/convert/save/", views.save_conversion, name="save_conversion"),
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("campaigns/<id:pk>/export/", views.export_campaign, name="export_campaign"),
    path("schemas/<slug:name>.json", views.schema, name="schema"),
]
