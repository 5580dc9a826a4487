from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_http_methods

from tweetsearch.staff import lockout, returning
from tweetsearch.staff.access import setup_token, staff_required
from tweetsearch.staff.forms import ColleagueForm


def sign_in(request: HttpRequest) -> HttpResponseBase:
    if not User.objects.exists():
        return render(request, "staff/no_admin.html")
    response = LoginView.as_view(template_name="staff/sign_in.html")(request)
    if request.method == "POST" and response.status_code == 302:
        lockout.remember_browser(request, response)
        returning.note_sign_in(request)
    return response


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
    lockout.remember_browser(request, response := redirect("/collections"))
    return response


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = PasswordChangeForm(request.user, request.POST or None, label_suffix="")
    if not form.is_valid():
        return render(request, "staff/account.html", {"form": form})
    update_session_auth_hash(request, form.save())
    messages.success(request, "Your password is changed.")
    return redirect("staff:account")


@staff_required
@require_http_methods(["GET", "HEAD", "POST"])
def colleagues(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only an admin can add colleagues.")
    form = ColleagueForm(request.POST or None, label_suffix="")
    if not form.is_valid():
        people = User.objects.order_by("username")
        return render(request, "staff/colleagues.html", {"form": form, "people": people})
    messages.success(request, f"{form.save()} can now sign in. Tell them their password.")
    return redirect("staff:colleagues")
