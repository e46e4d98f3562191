/* From Assimp's materials to Direct3D's colours and the four kinds of map. */
#include "importer/importer.h"

#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

static void read_color(const struct aiMaterial *material, const char *key, unsigned type, unsigned index, float *to)
{
    struct aiColor4D color;
    if (aiGetMaterialColor(material, key, type, index, &color) == aiReturn_SUCCESS)
        memcpy(to, &color, sizeof color);
}

static efg_material colors_of(const struct aiMaterial *material)
{
    efg_material colors = {.diffuse = {1, 1, 1, 1}};
    read_color(material, AI_MATKEY_COLOR_DIFFUSE, colors.diffuse);
    memcpy(colors.ambient, colors.diffuse, sizeof colors.ambient);
    read_color(material, AI_MATKEY_COLOR_AMBIENT, colors.ambient);
    read_color(material, AI_MATKEY_COLOR_SPECULAR, colors.specular);
    read_color(material, AI_MATKEY_COLOR_EMISSIVE, colors.emissive);
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &colors.diffuse[3], &(unsigned){1});
    aiGetMaterialFloatArray(material, AI_MATKEY_SHININESS, &colors.power, &(unsigned){1});
    return colors;
}

/* A name such as *2 is of an image inside the mesh. One that has a height is bare pixels, and no file. */
static void send_map(const struct aiScene *scene, const char *name)
{
    unsigned long index = *name == '*' ? strtoul(name + 1, NULL, 10) : scene->mNumTextures;
    const struct aiTexture *inside = index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    send_run(name, *name == '*' ? 0 : strlen(name));
    if (inside && !inside->mHeight)
        send_run(inside->pcData, inside->mWidth);
    else
        send_run(NULL, 0);
}

void send_material(const struct aiScene *scene, const struct aiMaterial *material)
{
    /* The first choice, and the second. OBJ's `bump` is a normal map more often than not. */
    static const enum aiTextureType TYPES[EFG_MAP_KINDS][2] = {
        [EFG_MAP_DIFFUSE] = {aiTextureType_DIFFUSE},
        [EFG_MAP_NORMAL] = {aiTextureType_NORMALS, aiTextureType_HEIGHT},
        [EFG_MAP_SPECULAR] = {aiTextureType_SPECULAR},
        [EFG_MAP_EMISSIVE] = {aiTextureType_EMISSIVE}};
    efg_material colors = colors_of(material);
    send_bytes(&colors, sizeof colors);
    struct aiString text;
    bool is_named = aiGetMaterialString(material, AI_MATKEY_NAME, &text) == aiReturn_SUCCESS;
    send_run(text.data, is_named ? strlen(text.data) : 0);
    for (int kind = 0; kind < EFG_MAP_KINDS; kind++) {
        bool found = false;
        for (int i = 0; !found && i < 2 && TYPES[kind][i]; i++)
            found = aiGetMaterialString(material, AI_MATKEY_TEXTURE(TYPES[kind][i], 0), &text) == aiReturn_SUCCESS;
        send_map(scene, found ? text.data : "");
    }
}
