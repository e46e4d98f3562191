// A soap bubble, twice over: technique Hlsl has its shaders here, and Assembly has them in bubble.vsh and bubble.psh.

// With either off, that stage is fixed function. The bubble then stands still, or is coloured by texture stages.
bool UseVertexShader = true;
bool UsePixelShader = true;

float4x4 World : WORLD;
float4x4 View : VIEW;
float4x4 Projection : PROJECTION;
float4x4 ViewProjection : VIEWPROJECTION;
float4x4 ViewInverse : VIEWINVERSE;
float Time : TIME;

// Four waves. The length of a direction is how many crests lie within one radius.
float4 Directions[4] = { { 0.45, 0.2, 0.1, 0 }, { -0.2, 0.55, 0.25, 0 }, { 0.3, -0.4, 0.6, 0 }, { -0.7, -0.5, -0.3, 0 } };
float4 Heights = { 0.024, 0.016, 0.009, 0.005 };
float4 Speeds = { 0.31, -0.43, 0.53, 0.71 };
float Age < string UIWidget = "slider"; float UIMin = 0; float UIMax = 20; > = 0; // so that no two are alike

float2 Opacity = { 0.06, 1.1 }; // head-on, and what is added edge-on

texture Film < string ResourceName = "film.bmp"; >;
textureCUBE Room < string ResourceName = "room.dds"; >;

sampler FilmSampler : register(s0) = sampler_state {
    Texture = <Film>;
    MinFilter = Linear; MagFilter = Linear; MipFilter = Linear;
    AddressV = Clamp;
};

samplerCUBE RoomSampler : register(s1) = sampler_state {
    Texture = <Room>;
    MinFilter = Linear; MagFilter = Linear; MipFilter = Linear;
    AddressU = Clamp; AddressV = Clamp;
};

#define PHASES (Speeds * (Time + Age))
#define DRIFT float4(0.04 * Time + 0.37 * Age, 0, 0, 0)

static const float TURN = 6.2831853;

struct Surface {
    float4 position : POSITION;
    float4 fresnel : COLOR0;
    float2 film : TEXCOORD0;
    float3 reflection : TEXCOORD1;
};

Surface ripple(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0, float3 tangent : TANGENT,
               float3 binormal : BINORMAL)
{
    float4x3 directions = { Directions[0].xyz, Directions[1].xyz, Directions[2].xyz, Directions[3].xyz };
    float4 sines, cosines;
    sincos(TURN * (mul(directions, position) + PHASES), sines, cosines);
    float4 place = mul(float4(position + normal * dot(sines, Heights), 1), World);

    float3 rise = TURN * mul(cosines * Heights, directions);
    normal -= tangent * dot(rise, tangent) + binormal * dot(rise, binormal);
    normal = normalize(mul(normal, (float3x3)World));

    float3 ray = normalize(place.xyz - ViewInverse[3].xyz);
    float edge = 1 - abs(dot(ray, normal));

    Surface surface;
    surface.position = mul(place, ViewProjection);
    surface.fresnel = Opacity.x + Opacity.y * edge * edge;
    surface.film = uv + DRIFT.xy;
    surface.reflection = reflect(ray, normal);
    return surface;
}

float4 shine(float4 fresnel : COLOR0, float2 film : TEXCOORD0, float3 reflection : TEXCOORD1) : COLOR
{
    float4 room = texCUBE(RoomSampler, reflection);
    float3 tinted = saturate(4 * tex2D(FilmSampler, film).rgb * room.rgb);
    return float4(lerp(tinted, 1, room.a), saturate(fresnel.a + room.a));
}

VertexShader HlslVertex[2] = { NULL, compile vs_2_0 ripple() };
PixelShader HlslPixel[2] = { NULL, compile ps_2_0 shine() };

VertexShader AssemblyVertex[2] = { NULL, asm {
#include "bubble.vsh"
} };
PixelShader AssemblyPixel[2] = { NULL, asm {
#include "bubble.psh"
} };

// The back faces go first. The second pass keeps all this, and draws the front ones.
#define BACK_FACES \
    CullMode = CW; \
    ZWriteEnable = false; \
    AlphaBlendEnable = true; SrcBlend = SrcAlpha; DestBlend = InvSrcAlpha; \
    Sampler[0] = (FilmSampler); Sampler[1] = (RoomSampler);

// What stands in for the vertex shader. The reflection is made in the camera's space, and turned back to the world's.
#define FIXED_VERTEX \
    WorldTransform[0] = <World>; ViewTransform = <View>; ProjectionTransform = <Projection>; \
    NormalizeNormals = true; \
    Lighting = true; ColorVertex = false; MaterialDiffuse = (float4(0, 0, 0, Opacity.x + Opacity.y / 6)); \
    TexCoordIndex[1] = (UseVertexShader ? 1 : 0x30001); \
    TextureTransform[1] = (float4x4(ViewInverse[0], ViewInverse[1], ViewInverse[2], 0, 0, 0, 1)); \
    TextureTransformFlags[1] = (UseVertexShader ? 0 : 3);

// What stands in for the pixel shader.
#define FIXED_PIXEL \
    TextureFactor = 0xFFFFFFFF; \
    ColorOp[0] = SelectArg1; ColorArg1[0] = Texture; \
    ColorOp[1] = Modulate4x; ColorArg1[1] = Texture; ColorArg2[1] = Current; \
    AlphaOp[1] = SelectArg1; AlphaArg1[1] = Texture; \
    ColorOp[2] = BlendCurrentAlpha; ColorArg1[2] = TFactor; ColorArg2[2] = Current; \
    AlphaOp[2] = Add; AlphaArg1[2] = Diffuse; AlphaArg2[2] = Current;

technique Hlsl {
    pass Back {
        VertexShader = (HlslVertex[UseVertexShader]);
        PixelShader = (HlslPixel[UsePixelShader]);
        BACK_FACES FIXED_VERTEX FIXED_PIXEL
    }
    pass Front {
        CullMode = CCW;
    }
}

technique Assembly {
    pass Back {
        VertexShader = (AssemblyVertex[UseVertexShader]);
        PixelShader = (AssemblyPixel[UsePixelShader]);
        VertexShaderConstant3[0] = ((float4x3)World);
        VertexShaderConstant4[3] = <ViewProjection>;
        VertexShaderConstant1[7] = (ViewInverse[3]);
        VertexShaderConstantF[8] = <Directions>;
        VertexShaderConstant1[12] = <Heights>;
        VertexShaderConstant1[13] = (DRIFT);
        VertexShaderConstant1[14] = (PHASES);
        VertexShaderConstant1[15] = (float4(Opacity, 0, 0));
        BACK_FACES FIXED_VERTEX FIXED_PIXEL
    }
    pass Front {
        CullMode = CCW;
    }
}
