// A normal-mapped surface under one light, in shader model 2. The engine draws it once for each light that reaches it.
// Its maps have the names usual for the Reality Engine, so an effect written for that can take its place.
#include "Types.h"

float NewDiffuseUTile < string Enable = "true"; > = 1;
float NewDiffuseVTile < string Enable = "true"; > = 1;
float NewBumpUTile < string Enable = "true"; > = 1;
float NewBumpVTile < string Enable = "true"; > = 1;
float3 Tint < string UIWidget = "Color"; > = 1;
float Gloss < string UIWidget = "Slider"; float UIMin = 0; float UIMax = 4; > = 1.4;
float Sharpness < string UIWidget = "Slider"; float UIMin = 2; float UIMax = 200; > = 40;

texture tNewDiffuse < string TextureType = "2D"; >;
texture tNewBump < string TextureType = "2D"; >;

#define MAP(source) sampler_state { Texture = (source); SRGBTexture = (useSRGB); \
    MinFilter = (texFilter); MagFilter = (texFilter); MaxAnisotropy = (maxAnisotropy); }

sampler Colors = MAP(tNewDiffuse);
sampler Normals = MAP(tNewBump);

struct Spot
{
    float4 Coordinates : TEXCOORD0; // in each map
    float3 ToLight : TEXCOORD1; // these two in tangent space
    float3 ToEye : TEXCOORD2;
    float3 LightDistance : TEXCOORD3;
};

Spot Place(Vertex vertex, out float4 clip : POSITION)
{
    Spot spot;
    spot.Coordinates = vertex.TexCoord0.xyxy * float4(NewDiffuseUTile, NewDiffuseVTile, NewBumpUTile, NewBumpVTile);
    CalculateLighting(vertex, spot.ToLight, spot.LightDistance);
    spot.ToEye = mul(GetTangentFrame(vertex), mViewInverse[3].xyz - mul(vertex.Pos, mWorld).xyz);
    clip = mul(vertex.Pos, mWorldViewProjection);
    return spot;
}

float4 Light(Spot spot) : COLOR
{
    float4 color = tex2D(Colors, spot.Coordinates.xy); // its alpha is how much it shines
    float3 normal = GetNormal(tex2D(Normals, spot.Coordinates.zw));
    float3 toLight = normalize(spot.ToLight);
    float3 halfway = normalize(toLight + normalize(spot.ToEye));
    float highlight = Gloss * color.a * pow(saturate(dot(normal, halfway)), Sharpness);
    float3 light = LightColor.rgb * (saturate(dot(normal, toLight)) * GetAttenuation(spot.LightDistance));
    return float4(color.rgb * Tint * (light + AmbientColor.rgb) + highlight * light, 1);
}

technique Lit
{
    pass
    {
        AlphaBlendEnable = (bHDRBlend);
        SrcBlend = (SourceBlend);
        DestBlend = (DestBlend);
        VertexShader = compile vs_2_0 Place();
        PixelShader = compile ps_2_0 Light();
    }
}
