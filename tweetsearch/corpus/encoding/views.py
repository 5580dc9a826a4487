"""The staff's page for the encoder."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from summarizer.encoders import DEFAULT_MODEL
from tweetsearch.corpus.encoding import jobs, writing
from tweetsearch.corpus.models import Encoder, Vector
from tweetsearch.staff.access import staff_required


class ModelForm(forms.Form):
    model = forms.CharField(
        initial=DEFAULT_MODEL,
        max_length=500,
        required=False,
        help_text="Its name on the Hugging Face hub, or a folder on the worker’s machine.",
    )


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def page(request: HttpRequest) -> HttpResponse:
    encoder, job = Encoder.objects.first(), jobs.latest()
    typed = job and job.error and job.arguments["name"]
    form = ModelForm(request.POST or None, initial={"model": typed or DEFAULT_MODEL})
    if form.is_valid():
        match request.POST.get("action"):
            case "stop":
                jobs.stop()
            case "off":
                jobs.turn_off()
            case _:  # A stale form must not replace the model in use, and with it hours of work.
                jobs.start("" if encoder else form.cleaned_data["model"])
        return redirect("encoder")
    context = {
        "encoder": encoder,
        "job": job,
        "form": form,
        "incomplete": writing.incomplete(),
        "texts": Vector.objects.count(),
    }
    return render(request, "encoder/page.html", context)
