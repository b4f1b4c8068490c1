// The operations that eLIMInate's clauses choose from.

enum sec_logic = {SEC_AND, SEC_OR, SEC_XOR}
enum seed_update = {SEED_WRITE, SEED_SET, SEED_CLEAR}
