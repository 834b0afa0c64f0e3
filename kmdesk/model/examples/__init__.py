"""Tables that ship with kmdesk, or that it makes up."""
