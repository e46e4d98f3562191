// Functions of parameters alone, which a binary computes in its preshader.
float4 A = {0, 1, 3, -2.5};
float4 B = {8, 0.25, 2, 16};

#define PASS(name, value) \
    float4 name(float4 uv : TEXCOORD0) : COLOR { return uv.w * (value); } \
    technique name##Pass { pass { PixelShader = compile ps_2_0 name(); } }

PASS(powers, exp2(A))
PASS(logarithms, log2(B))
PASS(raised, pow(abs(A), B.z + 1))
PASS(roots, float4(sqrt(B.yw), rsqrt(B.y), 1 / B.x))
PASS(whole, float4(floor(A.w), ceil(A.w), (int)A.w, frac(A.w)))
PASS(compared, float4(A.y == 1, A.y != 1, sign(A.w), saturate(A.z)) + (A < B.z ? B : A.z))
PASS(angles, float4(sin(A.y), cos(A.y), atan2(A.y, A.w), asin(B.y)))

//> technique powersPass
//> draw
//> expect = 1 2 8 0.176777
//> technique logarithmsPass
//> draw
//> expect = 3 -2 1 4
//> technique raisedPass
//> draw
//> expect = 0 1 27 15.625
//> technique rootsPass
//> draw
//> expect = 0.5 4 2 0.125
//> technique wholePass
//> draw
//> expect = -3 -2 -2 0.5
//> technique comparedPass
//> draw
//> expect = 9 0.25 2 17
//> technique anglesPass
//> draw
//> expect = 0.841471 0.540302 2.761086 0.252680
