"""What a group shares: members, approvals, NPCs, fights, hosts, the journal and the live feed."""
