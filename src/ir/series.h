/* The polynomials that fxc has for functions that bytecode lacks. Whatever must give fxc's numbers uses them. The
 * coefficients fall from the highest power to the constant. */
#ifndef IR_SERIES_H
#define IR_SERIES_H

/* cos(x) from -pi to pi, in the square of x. */
static const double COSINE_SERIES[] = {-2.52398507e-7, 2.47609005e-5, -1.38883968e-3, 4.16666418e-2, -0.5, 1};

/* acos(x) / sqrt(1 - x) from 0 to 1: Abramowitz and Stegun, 4.4.45. */
static const double ARC_COSINE_SERIES[] = {-0.0187293, 0.0742610, -0.2121144, 1.5707288};

/* atan(x) / x from -1 to 1, in the square of x: Abramowitz and Stegun, 4.4.47. */
static const double ARC_TANGENT_SERIES[] = {0.0208351, -0.0851330, 0.1801410, -0.3302995, 0.9998660};

#endif
