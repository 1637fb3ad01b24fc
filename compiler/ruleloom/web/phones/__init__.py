"""The small application that phones reach through a table's link. It has none of the organiser's pages."""

from ruleloom.web.phones.app import create_phone_app

__all__ = ["create_phone_app"]
