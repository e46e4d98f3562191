// Names that GLSL reserves, or that the generated text uses, are the user's to take.
float constants = 2, t1 = 3, input = 4;
float4 main(float2 varying : TEXCOORD0) : COLOR
{
    float gl_Position = floor(varying.x) + constants;
    float gl = gl_Position * gl_Position;
    float __a__b = gl * gl + t1;
    float vec4 = __a__b * __a__b;
    float _1 = vec4 - input;
    return float4(gl, __a__b, vec4, _1 * _1);
}
technique { pass { PixelShader = compile ps_2_0 main(); } }

//> draw
//> expect = 4 19 361 127449
