"""The one read path: the campaign at a point, as an audience may know it."""
