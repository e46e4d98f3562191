// The pass Ball of examples/glass.fx.
uniform mat4 ViewProjection, ViewInverse;
uniform vec3 Tint;
uniform float Refraction, Dispersion;

#ifdef VERTEX

in vec3 in_position0;
out vec3 surface;

void main()
{
    surface = in_position0;
    gl_Position = ViewProjection * vec4(in_position0, 1);
}

#else

in vec3 surface;
out vec4 pixel;

const vec3 TO_SUN = normalize(vec3(-0.42, 0.075, 1)), TO_LAMP = normalize(vec3(0.7, 0.8, -0.1));
const vec3 TO_LIGHT = normalize(vec3(-0.75, 0.62, 0.05)), SUNLIGHT = vec3(1, 0.52, 0.2);

#define saturate(x) clamp(x, 0.0, 1.0)

float fresnel(float facing)
{
    return mix(0.05, 1.0, pow(saturate(1.0 - facing), 5.0));
}

vec3 sky(vec3 ray)
{
    float height = saturate(ray.y), sun = saturate(dot(ray, TO_SUN));
    vec3 color = mix(vec3(0.004, 0.02, 0.09), vec3(0.04, 0.13, 0.34), exp2(-6.0 * height));
    color += vec3(0.9, 0.24, 0.12) * (exp2(-22.0 * height) * (0.08 + pow(sun, 6.0)));
    color += SUNLIGHT * (0.7 * pow(sun, 70.0) + 8.0 * pow(sun, 3000.0));
    return color + vec3(30, 36, 44) * pow(saturate(dot(ray, TO_LAMP)), 150.0);
}

float tiles(vec2 place)
{
    vec2 blur = fwidth(place) + 0.002;
    vec2 wave = (abs(fract(place * 0.5 - blur * 0.25) - 0.5) - abs(fract(place * 0.5 + blur * 0.25) - 0.5)) / blur;
    return 0.5 - 2.0 * wave.x * wave.y;
}

vec3 floorLight(vec3 place)
{
    float offAxis = length(cross(place, TO_LIGHT));
    float shade = mix(0.15, 1.0, smoothstep(0.7, 1.2, offAxis)) * smoothstep(0.9, 1.35, length(place));
    return vec3(0.5, 0.46, 0.54) * shade + Tint * (SUNLIGHT * 9.0) * exp2(-40.0 * offAxis * offAxis);
}

vec3 world(vec3 start, vec3 ray)
{
    float far = (-1.0 - start.y) / min(ray.y, -0.001);
    vec3 place = start + ray * far;
    vec3 paint = mix(vec3(0.03, 0.06, 0.12), vec3(0.45, 0.5, 0.56), tiles((place.xz + vec2(place.z, -place.x)) * 1.3));
    vec3 mirrored = sky(vec3(ray.x, abs(ray.y), ray.z));
    float haze = 1.0 - exp2(-0.004 * far * far);
    return ray.y < 0.0 ? mix(paint * floorLight(place), mirrored, max(haze, 0.5 * fresnel(-ray.y))) : mirrored;
}

vec3 throughBall(vec3 place, vec3 ray, float refraction)
{
    vec3 inside = refract(ray, place, 1.0 / refraction);
    float halfPath = -dot(place, inside);
    vec3 exit = place + inside * (2.0 * halfPath);
    return world(exit, refract(inside, -exit, refraction)) * pow(saturate(Tint), vec3(halfPath));
}

void main()
{
    vec3 normal = normalize(surface), ray = normalize(normal - ViewInverse[3].xyz);
    vec3 through = vec3(throughBall(normal, ray, Refraction - Dispersion).r, throughBall(normal, ray, Refraction).g,
                        throughBall(normal, ray, Refraction + Dispersion).b);
    vec3 light = mix(through, world(normal, reflect(ray, normal)), fresnel(-dot(ray, normal)));
    pixel = vec4(sqrt(1.0 - exp2(-1.9 * light)), 1);
}

#endif
