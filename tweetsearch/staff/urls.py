from django.contrib.auth.views import LogoutView
from django.urls import path

from tweetsearch.staff import views

app_name = "staff"
urlpatterns = [
    path("sign-in", views.sign_in, name="sign-in"),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
    path("account", views.account, name="account"),
    path("colleagues", views.colleagues, name="colleagues"),
    path("setup/<token>", views.create_admin, name="create-admin"),
]
