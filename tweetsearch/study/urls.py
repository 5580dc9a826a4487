from django.urls import include, path

from tweetsearch.study.views import comparing, drafting, entering, managing, reporting, uploading

one_study = [
    path("edit", drafting.edit, name="edit"),
    path("preview", drafting.freeze, {"launch": False}, name="preview"),
    path("launch", drafting.freeze, {"launch": True}, name="launch"),
    path("drop-flagged", drafting.drop_flagged, name="drop-flagged"),
    path("queries.jsonl", uploading.queries, name="queries"),
    path("system", uploading.add_system, name="add-system"),
    path("invite", managing.invite, name="invite"),
    path("raters/<int:number>/exclude", managing.exclude, {"excluded": True}, name="exclude"),
    path("raters/<int:number>/include", managing.exclude, {"excluded": False}, name="include"),
    path("raters/<int:number>/delete", managing.uninvite, name="uninvite"),
    path("raters.csv", managing.raters_csv, name="raters"),
    path("close", managing.close, {"closed": True}, name="close"),
    path("reopen", managing.close, {"closed": False}, name="reopen"),
    path("delete", managing.delete, name="delete"),
    path("report", reporting.report, name="report"),
    path("agreement/<int:first>/<int:second>", reporting.two_raters, name="two-raters"),
    path("lists/<int:number>", reporting.lists, name="lists"),
    path("votes.csv", reporting.votes_csv, name="votes"),
    path("stimuli.json", reporting.stimuli_json, name="stimuli"),
    path("methods.txt", reporting.methods_text, name="methods"),
]

app_name = "study"
urlpatterns = [
    path("studies", drafting.index, name="index"),
    path("studies/new", drafting.create, name="create"),
    path("studies/<int:pk>", managing.manage, name="manage"),
    path("studies/<int:pk>/", include(one_study)),
    path("join/<slug:token>", entering.join, name="join"),
    path("rate/<slug:token>", entering.resume, name="resume"),
    path("rate/<slug:token>/<int:number>", comparing.compare, name="compare"),
    path("rate/<slug:token>/withdraw", entering.withdraw, name="withdraw"),
]
