import factory
from django.contrib.auth.models import User

PASSWORD = "a long password"


class GMFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("gm{}".format)
    password = factory.django.Password(PASSWORD)
