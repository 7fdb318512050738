"""An event-sourced campaign tracker."""
