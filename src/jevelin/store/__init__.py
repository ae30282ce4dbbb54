"""What jevelin keeps on disk, in SQLite."""
