from django.urls import path, re_path

from tweetsearch.codebooks import reports
from tweetsearch.codebooks.views import cards, checks, managing, teaching, using
from tweetsearch.search.api.base import search_route

search_route("/codebook", reports.codebook)

app_name = "codebooks"
urlpatterns = [
    path("codebooks", using.index, name="index"),
    path("codebooks/new", managing.start, name="start"),
    path("codebooks/facets", using.facets, name="facets"),
    path("codebooks/compared", using.compared, name="compared"),
    path("codebooks/cards", cards.codes, name="cards"),
    path("codebooks/<int:pk>", using.page, name="page"),
    path("codebooks/<int:pk>/breakdown", using.breakdown_panels, name="breakdown"),
    path("codebooks/<int:pk>/tweets.csv", using.tweets_file, name="tweets-file"),
    path("codebooks/<int:pk>/codebook.json", using.codebook_file, name="codebook-file"),
    re_path(
        r"^codebooks/(?P<pk>\d{1,18})/shares\.(?P<extension>md|csv|json)$",
        using.shares_file,
        name="shares-file",
    ),
    path("codebooks/<int:pk>/teach", teaching.teach, name="teach"),
    path("codebooks/<int:pk>/recode", cards.recode, name="recode"),
    path("codebooks/<int:pk>/codes", managing.edit, name="edit"),
    path("codebooks/<int:pk>/corrections", managing.load_corrections, name="corrections"),
    path("codebooks/<int:pk>/delete", managing.delete, name="delete"),
    path("codebooks/<int:pk>/checks", checks.draw, name="draw"),
    path("codebooks/checks/<int:pk>", checks.page, name="check"),
    path("codebooks/checks/<int:pk>/coders", checks.coders, name="coders"),
    path("codebooks/checks/<int:pk>/delete", checks.delete, name="delete-check"),
    path("coding/<slug:token>", checks.invitation, name="invitation"),
]
