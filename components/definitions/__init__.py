"""What content files may say. Each class is the schema of one kind of file, or of a table in one."""
