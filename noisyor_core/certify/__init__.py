"""What we add around the paper's learner, so that it can say how far to trust it on draws.

Glossary
    margin    a decision's lead, in log-likelihood, over the best candidate with another outcome
    doubt     a decision whose margin is short, or work that a cap left undone
    branch    one of several networks under construction that the draws cannot yet tell apart
    screen    pair counts that set aside the blocks which cannot feed the new output
    haste     how a run goes on once it has too many doubts to be certified
    rewiring  giving a doubtful output its likeliest parents, once all outputs are in place
    audit     the induction run again with a rewired network's answers, to find its own doubts
    setting   the three numbers of a network with one weight: p, η and the leak
"""
