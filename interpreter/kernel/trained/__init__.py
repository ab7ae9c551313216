"""The `trained` bot: describes a position and its moves by features that come from the rules, and scores the moves.

Every feature has a name made of the rules' own names, by which a policy carries over to edited rules. Features are
read from one sampled world and from the seat's ledger, so they can depend on nothing that the seat has not seen.
"""
