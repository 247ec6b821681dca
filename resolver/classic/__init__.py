"""Resolvers that learn nothing."""
