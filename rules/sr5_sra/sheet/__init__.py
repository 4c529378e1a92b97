"""From a build to a sheet's numbers, in both SR5 and SRA."""
