"""From a build to a sheet's numbers, in SRA."""
