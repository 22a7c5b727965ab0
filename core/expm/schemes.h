/* The polynomials p that stand in for exp, as one table for every kernel.
 *
 * T8 is from Sastre (2018); T15 and T21 are the schemes 15+ and 21+ of Sastre, Ibanez and Defez
 * (2019). All five share one shape. Given X and X2 = X X, each stage forms a product G, then
 * linear combinations of X, X2, P, V and G:
 *
 *     cube     G = X2 X    gives P, Q
 *     inner    G = P Q     gives U, V
 *     outer    G = U V     gives L, R, W
 *
 * and then p(X) - I = L R + W. A lower scheme joins at a later stage, whose product it omits. */
#ifndef MATEXA_EXPM_SCHEMES_H
#define MATEXA_EXPM_SCHEMES_H

#include "core/types.h"

enum expm_scheme {
    EXPM_T2,
    EXPM_T4,
    EXPM_T8,
    EXPM_T15,
    EXPM_T21,
    EXPM_SCHEMES
};

/* EXPM_LAST is the product L R, which has no combinations of its own. */
enum expm_stage {
    EXPM_CUBE,
    EXPM_INNER,
    EXPM_OUTER,
    EXPM_LAST
};

enum expm_output {
    EXPM_P,
    EXPM_Q,
    EXPM_U,
    EXPM_V,
    EXPM_L,
    EXPM_R,
    EXPM_W,
    EXPM_OUTPUTS
};

/* Sum the terms from G down to X: the small ones first. */
enum expm_term {
    TERM_X,
    TERM_X2,
    TERM_P,
    TERM_V,
    TERM_G,
    EXPM_TERMS
};

SHARED_INLINE bool expm_has_product(int scheme, int stage)
{
    return stage + scheme >= EXPM_T21;
}

SHARED_INLINE bool expm_has_stage(int scheme, int stage)
{
    return stage >= EXPM_OUTER || expm_has_product(scheme, stage + 1);
}

/* X2 included. */
SHARED_INLINE int expm_scheme_products(int scheme)
{
    return scheme + 1;
}

SHARED_INLINE int expm_scheme_order(int scheme)
{
    return scheme == EXPM_T21 ? 21 : scheme == EXPM_T15 ? 15 : 2 << (unsigned)scheme;
}

/* The largest measure of X at which the scheme's backward error is within the unit roundoff. */
SHARED_INLINE double expm_theta(int scheme, bool single)
{
    switch (scheme) {
    case EXPM_T2:
        return single ? 5.978858893805233e-4 : 2.580956802971767e-8;
    case EXPM_T4:
        return single ? 5.116619363445086e-2 : 3.397168839976962e-4;
    case EXPM_T8:
        return single ? 5.800524627688768e-1 : 4.991228871115323e-2;
    case EXPM_T15:
        return single ? 2.346206912756924e+0 : 6.764217495424514e-1;
    default:
        return single ? 3.949638064758531e+0 : 1.682715644786316e+0;
    }
}

#define T8_C1 4.98011920555997349987007158205e-3
#define T8_C2 1.99204768222398939994802863282e-2
#define T8_C3 7.66526532111914669031909419014e-2
#define T8_C4 8.76500980178555335977132598442e-1
#define T8_C5 1.22552115011207473091611921381e-1
#define T8_C6 2.97430720484762666375079571710e+0

#define T15_C1 4.01876161020103546293293287596e-4
#define T15_C2 2.94553144027968298047549126357e-3
#define T15_C3 (-8.70906657683767596765346131523e-3)
#define T15_C4 4.01756844067356780152362494573e-1
#define T15_C5 3.23076288812231208197540935626e-2
#define T15_C6 2.61492797729811710806033238185e-1
#define T15_C7 2.22420917249637356119032703879e+0
#define T15_C8 5.76898851302614472913306871471e+0
#define T15_C9 2.33857603427129883367703799670e-2
#define T15_C10 (-4.13027636592978291103284283440e-2)
#define T15_C11 (-2.33731940471157926649827413344e-2)
#define T15_C12 5.91865985780460114471449177151e-1
#define T15_C13 (-3.27339200996008509805979980193e+0)
#define T15_C14 1.04080173523135436461532671084e+1

#define T21_C1 1.16165883444488040627219299564e-6
#define T21_C2 4.50085273957301007153283160670e-6
#define T21_C3 5.37470880311482036063960483380e-5
#define T21_C4 2.00540397729290145861770571205e-3
#define T21_C5 6.97434826954442431283586172664e-2
#define T21_C6 9.41861321480635221299145123772e-1
#define T21_C7 2.85296051271431500062985700040e-3
#define T21_C8 (-7.54483715358667079514307392351e-3)
#define T21_C9 2.92447258748138021244189046383e-2
#define T21_C10 8.52839259083158031635621726093e-2
#define T21_C11 3.11221622798240739378215209452e-1
#define T21_C12 1.82977350450042375497850932646e+0
#define T21_C13 3.15138271160831532137825152829e-2
#define T21_C14 1.39224914376979822802845413613e-1
#define T21_C15 6.86570635566283404163006160687e-1
#define T21_C16 1.11736247664384702672942787995e+1
#define T21_C17 2.86324372633441738674906465518e-1
#define T21_C18 8.77603673286775806195812047811e-2
#define T21_C19 1.89955267394875805238644430027e-1
#define T21_C20 3.23337016308537985945225485423e+0

/* The published formulas combine Y, the inner product. Here V stands in for Y, which saves a
 * matrix of workspace and cancels little. */
#define T15_OVER_V(x, x2, y, g) {x, (x2) - (y) * T15_C5, 0, y, g}
#define T21_OVER_V(x, x2, x3, y, g) {x, (x2) - (y) * T21_C8, (x3) - (y) * T21_C7, y, g}

/* Initialises an array [EXPM_SCHEMES][EXPM_OUTPUTS][EXPM_TERMS] of float or double, in host or
 * constant memory. A term whose coefficient is 0 may not have been computed. */
/* clang-format off */
#define EXPM_COEFFICIENTS {                                     \
    {{}, {}, {}, {}, {}, {}, {1, 0.5}},                   \
    {{}, {}, {}, {}, {0, 1}, {1.0 / 6, 1.0 / 24}, {1, 0.5}}, \
    {{}, {},                                                  \
     {0, 1},                                                    \
     {T8_C2, T8_C1},                                            \
     {T8_C4, T8_C3, 0, 0, 1},                                   \
     {0, T8_C5, 0, 0, 1},                                       \
     {1, 0.5, 0, 0, T8_C6}},                                    \
    {{0, 1},                                                    \
     {T15_C2, T15_C1},                                          \
     {T15_C4, T15_C3, 0, 0, 1},                                 \
     {0, T15_C5, 0, 0, 1},                                      \
     T15_OVER_V(T15_C7, T15_C6, T15_C8, 1),                     \
     T15_OVER_V(T15_C10, T15_C9, T15_C11, 1),                   \
     T15_OVER_V(1, T15_C12, T15_C13, T15_C14)},                 \
    {{0, 0, 0, 0, 1},                                           \
     {T21_C3, T21_C2, 0, 0, T21_C1},                            \
     {T21_C6, T21_C5, T21_C4, 0, 1},                            \
     {0, T21_C8, T21_C7, 0, 1},                                 \
     T21_OVER_V(T21_C11, T21_C10, T21_C9, T21_C12, 1),          \
     T21_OVER_V(T21_C15, T21_C14, T21_C13, T21_C16, 1),         \
     T21_OVER_V(1, T21_C17, T21_C18, T21_C19, T21_C20)}}
/* clang-format on */

/* What a coefficient is multiplied by where X and X2 were left unscaled. */
SHARED_INLINE double expm_term_scale(int stage, int term, double scale)
{
    if (term == TERM_X)
        return scale;
    if (term == TERM_X2)
        return scale * scale;
    return term == TERM_G && stage == EXPM_CUBE ? scale * scale * scale : 1;
}

#endif
