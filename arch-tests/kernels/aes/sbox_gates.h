/* The AES S-box without its constant: the circuit of 113 gates from Boyar and Peralta's team, ordered
 * to fit 25 words. It works in place on the planes X0 to X7. The including file, in C or in assembly,
 * defines those, XOR(to, a, b), AND(to, a, b), and the scratch words that have no alias here. */

/* These take the place of a plane that has been read for the last time. */
#define P0 X2
#define P2 X0
#define P3 X5
#define Q2 X4
#define Q4 X1
#define G0 X6
#define G3 X7
#define U  X3

/* The linear top: nine pairs of factors (P, Q), and the start of four sums G. */
XOR(Q7, X4, X2) XOR(Q3, X7, X1) XOR(Q6, X7, X4) XOR(Q8, X7, X2) XOR(X5, X5, X6) XOR(P4, X5, X0)
XOR(Q2, X4, P4) XOR(Q0, Q3, Q7) XOR(Q5, P4, X7) XOR(Q4, X1, P4) XOR(Q1, Q4, Q8) XOR(X3, X3, Q0)
XOR(P0, X2, X3) XOR(G0, X6, X3) XOR(P1, P0, X0) XOR(P8, P0, X5) XOR(P6, G0, Q6) XOR(P5, X0, P6)
XOR(P7, P8, P6) XOR(G1, P8, Q8) XOR(P3, X5, P6) XOR(G2, Q3, P3) XOR(G3, X7, P3)

/* Their products make G the norm, an element of GF(16). */
AND(U, P0, Q0) XOR(G0, G0, U) XOR(G1, G1, U)
AND(U, P1, Q1) XOR(G0, G0, U)
AND(U, P2, Q2) XOR(G1, G1, U)
AND(U, P3, Q3) XOR(G2, G2, U) XOR(G3, G3, U)
AND(U, P4, Q4) XOR(G2, G2, U)
AND(U, P5, Q5) XOR(G3, G3, U)
AND(U, P6, Q6)
AND(V, P7, Q7) XOR(V, V, U) XOR(G0, G0, V) XOR(G2, G2, V)
AND(V, P8, Q8) XOR(V, V, U) XOR(G1, G1, V) XOR(G3, G3, V)

/* Its inverse, in G0, G1, G2 and U. */
AND(U, G0, G2) XOR(G0, G0, G1) XOR(V, G3, U) XOR(U, U, G1) AND(W, G0, V) XOR(G1, G1, W)
XOR(W, G2, G3) AND(U, U, W) XOR(U, U, G3) XOR(G2, G2, U) XOR(W, V, U) AND(W, W, G3)
XOR(G2, G2, W) XOR(V, V, W) AND(V, V, G1) XOR(G0, G0, V)

/* Each pair of factors is multiplied by a sum of those. */
               AND(P1, P1, G2) AND(Q1, Q1, G2)
               AND(P2, P2, U)  AND(Q2, Q2, U)
               AND(P4, P4, G0) AND(Q4, Q4, G0)
               AND(P5, P5, G1) AND(Q5, Q5, G1)
XOR(V, U, G2)  AND(P0, P0, V)  AND(Q0, Q0, V)
XOR(V, G1, G0) AND(P3, P3, V)  AND(Q3, Q3, V)
XOR(V, G1, U)  AND(P6, P6, V)  AND(Q6, Q6, V)
XOR(W, G0, G2) AND(P8, P8, W)  AND(Q8, Q8, W)
XOR(V, V, W)   AND(P7, P7, V)  AND(Q7, Q7, V)

/* The linear bottom. */
XOR(Q7, Q7, Q6) XOR(Q1, Q1, Q7) XOR(Q0, Q0, Q1) XOR(Q1, Q1, Q2) XOR(Q7, Q7, Q4) XOR(P1, P1, P0)
XOR(V, P0, P2)  XOR(P4, P4, P3) XOR(P5, P5, P3) XOR(P7, P7, P4) XOR(P1, P1, P4) XOR(P5, P5, V)
XOR(V, V, Q3)   XOR(P8, P8, V)  XOR(P8, P8, P7) XOR(P6, P6, P7) XOR(Q5, Q5, P8) XOR(Q7, Q7, P5)
XOR(Q6, Q6, P6) XOR(Q6, Q6, Q5)
XOR(X0, Q3, Q7) XOR(X1, P8, Q7) XOR(X2, Q1, Q5) XOR(X4, Q0, P1)
XOR(X3, P5, X4) XOR(X5, Q6, Q8) XOR(X6, X4, P6) XOR(X7, Q0, P6)
