"""A compiled game with its data: settings, boxes, catalogues and views."""
