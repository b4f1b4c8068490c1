"""The properties of a unit with state or memory, with what it means to break each."""

__all__ = ["CLAIM", "PROGRESS", "PROTOCOL", "RULES", "STATE", "SUMMARIES", "TIMING"]

# The first two tables are in the order of the judge's `broken`, which is also that of blame.
PROTOCOL = {
    "AnswerHasRequest": "gives an answer that no request is waiting for",
    "OneRequestAtATime": "takes a request while another is unanswered",
    "AnswerWaitsForReady": "drops an answer under a stall: rsp_valid_o falls before rsp_ready_i rises",
    "AnswerFollowsAccesses": "answers before its last memory access is done",
    "AccessHasRequest": "offers a memory access with no request in hand",
    "OneAccessAtATime": "offers a memory access before the last one is done",
    "AccessWaitsForReady": "withdraws a memory access: mem_valid_o falls before mem_ready_i rises",
    "AccessesAreFew": "makes a memory access too many",
    "ClearIsAllowed": "raises rd_clear_o with no request in hand that has an rd",
}
RULES = PROTOCOL | {
    "AccessMatchesSpec": "a memory access differs from the specification",
    "NoAccessIsMissing": "leaves out a memory access",
    "ResultMatchesSpec": "result differs from the specification",
    "StateMatchesSpec": "state differs from the specification",
}
STATE, CLAIM, TIMING = "StateMatchesSpec", "ClaimMatchesSpec", "TimingIgnoresOperands"
PROGRESS = {"RequestIsAnswered": "a request is never answered", "RequestIsTaken": "a request is never taken"}
SUMMARIES = {
    **RULES,
    **PROGRESS,
    CLAIM: "claim_o differs from the specification",
    TIMING: "latency depends on operand values",
}
