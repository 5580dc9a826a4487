from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User

RIGHTS = [(False, "Read every collection"), (True, "Also load tweets and run studies")]


class ColleagueForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "is_staff"]
        labels = {"is_staff": "They may"}
        help_texts = {"username": "", "is_staff": ""}
        widgets = {"is_staff": forms.Select(choices=RIGHTS)}

    field_order = ["username", "password1", "password2", "is_staff"]
