"""The formats of annotation that are XML."""
