// Samplers pass through arrays, structs, arguments and results.
texture First, Second;
sampler Both[2] = { sampler_state { Texture = (First); }, sampler_state { Texture = <Second>; } };
struct Layer { sampler source; float weight; };
sampler last() { return Both[1]; }
float read(Layer layer, float2 uv) { return tex2D(layer.source, uv).r * layer.weight; }
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float sum = 0;
    for (int i = 0; i < 2; i++)
        sum = sum * 10 + tex2D(Both[i], uv).r;
    Layer layer;
    layer.source = last();
    layer.weight = 2;
    return float4(sum, read(layer, uv), 0, 0);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> texture first 1x1 = 3 0 0 0
//> texture second 1x1 = 4 0 0 0
//> set First first
//> set Second second
//> draw
//> expect = 34 8 0 0
