from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from srasite.accounts import download, views

app_name = "accounts"

urlpatterns = [
    path("", views.account, name="account"),
    path("download/", download.download, name="download"),
    path("delete/", views.delete, name="delete"),
    path("whoami/", views.whoami, name="whoami"),
    path("signup/", views.signup, name="signup"),
    path("login/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.change_password, name="password"),
    path("reset/", views.PasswordReset.as_view(), name="reset"),
    path("reset/<uidb64>/<token>/", views.PasswordResetConfirm.as_view(), name="reset_confirm"),
]
