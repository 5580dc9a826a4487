from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_http_methods

from tweetsearch.staff.access import setup_token


def sign_in(request: HttpRequest) -> HttpResponseBase:
    if not User.objects.exists():
        return render(request, "staff/no_admin.html")
    return LoginView.as_view(template_name="staff/sign_in.html")(request)


@require_http_methods(["GET", "POST"])
def create_admin(request: HttpRequest, token: str) -> HttpResponse:
    expected = setup_token()
    if not expected or not constant_time_compare(token, expected):
        raise Http404
    form = UserCreationForm[User](request.POST or None)
    if not form.is_valid():
        return render(request, "staff/create_admin.html", {"form": form})
    form.instance.is_staff = form.instance.is_superuser = True
    login(request, form.save(), backend="django.contrib.auth.backends.ModelBackend")
    return redirect("/collections")
