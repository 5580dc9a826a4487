from django.urls import path

from tweetsearch.jobs import views

app_name = "jobs"
urlpatterns = [path("jobs/<uuid:job_id>", views.progress, name="progress")]
