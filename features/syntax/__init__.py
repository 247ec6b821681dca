"""A document's trees and voices, which is all that a feature sees of it."""
