"""Split antecedents: which plurals gather up earlier entities, and which entities those are."""
