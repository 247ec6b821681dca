"""The functions and classes of the public interface."""
