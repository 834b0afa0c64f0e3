"""Pictures of trees and distributions, drawn alike in a panel and in a report."""
