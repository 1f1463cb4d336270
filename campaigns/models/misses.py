from django.db import models


class Miss(models.Model):
    """A wrong password, code or link, remembered for a few minutes by where it came from."""

    class Kind(models.TextChoices):
        PASSWORD = "password"  # noqa: S105
        CODE = "code"
        LINK = "link"

    kind = models.CharField(max_length=8, choices=Kind)
    source = models.CharField(max_length=64)
    at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["source", "kind", "at"], name="misses_by_source")]

    def __str__(self) -> str:
        return f"Wrong {self.kind} from {self.source}"
