"""The routes, one module for each job."""

from ruleloom.web.pages import box, home, organiser, record, referee, translator

BLUEPRINTS = [module.pages for module in (home, record, referee, box, organiser, translator)]
