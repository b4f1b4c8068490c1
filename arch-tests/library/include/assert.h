/* A failed assertion fails the call that is being checked. */
#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
__attribute__((noreturn)) void isecheck_assertion_failed(void);
#define assert(condition) ((condition) ? (void)0 : isecheck_assertion_failed())
#endif

#undef static_assert
#define static_assert _Static_assert
