from django.contrib import admin
from django.urls import include, path

from tweetsearch.corpus.encoding import views as encoding
from tweetsearch.home import home
from tweetsearch.hosting.views import health
from tweetsearch.search.api import api
from tweetsearch.staff.views import sign_in

admin.site.site_header = admin.site.site_title = "TweetSearch"

handler400 = "tweetsearch.hosting.refusals.bad_request"
handler500 = "tweetsearch.hosting.refusals.server_error"

urlpatterns = [
    path("", home, name="home"),
    path("", include("tweetsearch.search.urls")),
    path("", include("tweetsearch.briefs.urls")),
    path("", include("tweetsearch.imports.urls")),
    path("", include("tweetsearch.codebooks.urls")),
    path("", include("tweetsearch.study.urls")),
    path("", include("tweetsearch.evaluation.urls")),
    path("", include("tweetsearch.jobs.urls")),
    path("", include("tweetsearch.staff.urls")),
    path("collections/encoder", encoding.page, name="encoder"),
    path("api/", api.urls),
    path("admin/login/", sign_in),
    path("admin/", admin.site.urls),
    path("health", health, name="health"),
]
