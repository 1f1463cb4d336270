"""The floor: a Django view that returns "ok", with no middleware and no database, under uvicorn."""

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path

settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"], SECRET_KEY="unused")
urlpatterns = [path("", lambda request: HttpResponse("ok"))]
application = get_asgi_application()
