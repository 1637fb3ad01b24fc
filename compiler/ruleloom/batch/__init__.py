"""Log files to reports: headers, boxes, and the verdict of each game."""
