from django.urls import path

from rules import views

app_name = "rules"

urlpatterns = [
    path("", views.reference, name="index"),
    path("<slug:system_key>/", views.reference, name="reference"),
]
