// A glass ball on a tiled floor at dusk.
//
//     effigy render examples/glass.fx -o glass.png --size 1200x600
//     effigy render examples/glass.fx -o amber.png --set Tint=1,0.7,0.3 --set Refraction=1.2
//
// Both passes draw a sphere of radius 1. The first wraps it around the camera, to show the world. The second follows
// each ray through the ball, once for each of red, green and blue.

float4x4 ViewProjection : VIEWPROJECTION;
float4x4 ViewInverse : VIEWINVERSE;

float3 Tint < string UIWidget = "color"; > = { 0.8, 0.97, 1.0 };
float Refraction < string UIWidget = "slider"; float UIMin = 1; float UIMax = 2.4; > = 1.45;
float Dispersion < string UIWidget = "slider"; float UIMin = 0; float UIMax = 0.1; > = 0.005;

static const float3 ToSun = normalize(float3(-0.42, 0.075, 1));
static const float3 Sunlight = { 1.0, 0.52, 0.2 };
static const float3 Eye = ViewInverse[3].xyz;
static const float FloorHeight = -1;

struct Fragment {
    float4 position : POSITION;
    float3 place : TEXCOORD0;
};

// The share of light that a surface reflects.
float fresnel(float facing)
{
    return lerp(0.05, 1, pow(saturate(1 - facing), 5));
}

float3 sky(float3 ray)
{
    float height = saturate(ray.y);
    float sun = saturate(dot(ray, ToSun));
    float3 color = lerp(float3(0.004, 0.02, 0.09), float3(0.04, 0.13, 0.34), exp2(-6 * height));
    color += float3(0.9, 0.24, 0.12) * exp2(-22 * height) * (0.08 + pow(sun, 6));
    color += Sunlight * (0.7 * pow(sun, 70) + 8 * pow(sun, 3000));

    // A lamp behind the camera, for the ball to mirror.
    float lamp = dot(ray, normalize(float3(0.7, 0.8, -0.1)));
    return color + float3(30, 36, 44) * pow(saturate(lamp), 150);
}

// Light and dark tiles, blurred over the width of a pixel.
float tiles(float2 place)
{
    float2 blur = fwidth(place) + 0.002;
    float2 wave = 2 * (abs(frac((place - blur / 2) / 2) - 0.5) - abs(frac((place + blur / 2) / 2) - 0.5)) / blur;
    return 0.5 - 0.5 * wave.x * wave.y;
}

// The ball shades the floor, and gathers what it takes into a bright spot.
float3 floorLight(float3 place)
{
    const float3 toLight = normalize(float3(-0.75, 0.62, 0.05));
    float offAxis = length(cross(place, toLight));
    float shade = lerp(0.15, 1, smoothstep(0.7, 1.2, offAxis)) * smoothstep(0.9, 1.35, length(place));
    return float3(0.5, 0.46, 0.54) * shade + Tint * Sunlight * 9 * exp2(-40 * offAxis * offAxis);
}

float3 world(float3 start, float3 ray)
{
    float distance = (FloorHeight - start.y) / min(ray.y, -0.001);
    float3 place = start + ray * distance;
    float3 paint = lerp(float3(0.03, 0.06, 0.12), float3(0.45, 0.5, 0.56), tiles((place.xz + float2(place.z, -place.x)) * 1.3));
    float3 mirrored = sky(float3(ray.x, abs(ray.y), ray.z));
    float haze = 1 - exp2(-0.004 * distance * distance);
    return ray.y < 0 ? lerp(paint * floorLight(place), mirrored, max(haze, 0.5 * fresnel(-ray.y))) : mirrored;
}

// What is seen along a ray that enters the ball at `place`.
float3 throughBall(float3 place, float3 ray, float refraction)
{
    float3 inside = refract(ray, place, 1 / refraction);
    float path = -2 * dot(place, inside);
    float3 exit = place + inside * path;
    return world(exit, refract(inside, -exit, refraction)) * pow(saturate(Tint), path / 2);
}

float4 develop(float3 light)
{
    return float4(sqrt(1 - exp2(-1.9 * light)), 1);
}

Fragment placeSphere(float3 position : POSITION, uniform bool aroundEye)
{
    Fragment fragment;
    fragment.place = aroundEye ? Eye + position * 20 : position;
    fragment.position = mul(float4(fragment.place, 1), ViewProjection);
    return fragment;
}

float4 shadeWorld(float3 place : TEXCOORD0) : COLOR
{
    return develop(world(Eye, normalize(place - Eye)));
}

float4 shadeGlass(float3 place : TEXCOORD0) : COLOR
{
    float3 normal = normalize(place);
    float3 ray = normalize(normal - Eye);
    float3 through = float3(throughBall(normal, ray, Refraction - Dispersion).r,
                            throughBall(normal, ray, Refraction).g,
                            throughBall(normal, ray, Refraction + Dispersion).b);
    return develop(lerp(through, world(normal, reflect(ray, normal)), fresnel(-dot(ray, normal))));
}

technique Glass {
    pass World {
        CullMode = CW;
        VertexShader = compile vs_3_0 placeSphere(true);
        PixelShader = compile ps_3_0 shadeWorld();
    }
    pass Ball {
        CullMode = CCW;
        VertexShader = compile vs_3_0 placeSphere(false);
        PixelShader = compile ps_3_0 shadeGlass();
    }
}
