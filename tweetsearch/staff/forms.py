from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User


class ColleagueForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "is_staff"]
        labels = {"is_staff": "May load tweets and run studies"}
        help_texts = {"username": "", "is_staff": "Anyone who signs in can read every collection."}

    field_order = ["username", "password1", "password2", "is_staff"]
