"""The experiments of the CGU report, and the summariser that ships."""
