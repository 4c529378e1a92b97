from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.generic import RedirectView
from django.views.i18n import set_language

from srasite import views

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="characters:list"), name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("account/", include("srasite.accounts.urls")),
    path("", include("transfers.urls")),
    path("", include("campaigns.urls")),
    path("", include("characters.urls")),
    path("rules/", include("rules.urls")),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
