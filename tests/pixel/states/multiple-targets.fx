// Each output goes to its own target. Masks that are equal, or that write nothing, need no extension.
void shade(out float4 colors[4] : COLOR)
{
    colors[0] = 1;
    colors[1] = 2;
    colors[2] = 3;
    colors[3] = 4;
}
float4 first() : COLOR { return 7; }
technique { pass { PixelShader = compile ps_2_0 shade(); } pass { PixelShader = compile ps_2_0 first(); } }

//> target 4x4 count 4
//> state ColorWriteEnable = Red; ColorWriteEnable1 = 0; ColorWriteEnable2 = Red; ColorWriteEnable3 = Red;
//> draw
//> expect color = 1 0 0 0
//> expect color1 = 0 0 0 0
//> expect color2 = 3 0 0 0
//> expect color3 = 4 0 0 0

// All of them blend.
//> reset
//> state AlphaBlendEnable = true; DestBlend = One;
//> draw
//> expect color1 = 2 2 2 2
//> expect color3 = 8 4 4 4

// A target that the shader does not write is left alone.
//> draw 1
//> expect color = 9 8 8 8
//> expect color1 = 2 2 2 2
