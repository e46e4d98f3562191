/* The records of instanced draws: copied to a uniform block where no draw before reads, or read in place through a
 * buffer texture over memory that stays mapped. */
#include "render/gl/gl.h"

enum { RING_SIZE = 1 << 22, LARGEST_MEMORY = 1 << 26 };

int gpu_record_room(const Gpu *gpu)
{
    return (int)(gpu->records.block_size / VECTOR_SIZE);
}

void *gpu_open_records(Gpu *gpu, int vectors)
{
    Records *records = &gpu->records;
    records->start = (records->end + records->alignment - 1) / records->alignment * records->alignment;
    bool is_full = !records->buffer || records->start + records->block_size > RING_SIZE;
    if (!records->buffer)
        glGenBuffers(1, &records->buffer);
    gl_bind_buffer(gpu, GL_COPY_WRITE_BUFFER, records->buffer);
    if (is_full) {
        glBufferData(GL_COPY_WRITE_BUFFER, RING_SIZE, NULL, GL_STREAM_DRAW);
        records->start = 0;
    }
    records->end = records->start + (size_t)vectors * VECTOR_SIZE;
    return glMapBufferRange(GL_COPY_WRITE_BUFFER, (GLintptr)records->start, (GLsizeiptr)vectors * VECTOR_SIZE,
                            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
}

void gpu_set_records(Gpu *gpu)
{
    const Records *records = &gpu->records;
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    glBindBufferRange(GL_UNIFORM_BUFFER, RECORDS_BINDING, records->buffer, (GLintptr)records->start,
                      (GLsizeiptr)records->block_size);
}

static void delete_memory(GpuMemory *memory)
{
    glDeleteSync(memory->fence);
    glDeleteTextures(1, &memory->texture);
    glDeleteBuffers(1, &memory->buffer);
    *memory = (GpuMemory){0};
}

static void bind_memory(Gpu *gpu, const GpuMemory *memory)
{
    gl_take(gpu, PART_BUFFER_TEXTURE);
    gl_activate_unit(gpu, SPARE_UNIT);
    glBindTexture(GL_TEXTURE_BUFFER, memory->texture);
}

/* Memory that can be read is the processor's own, with its caches. */
static bool make_memory(Gpu *gpu, GpuMemory *memory, size_t size)
{
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    if (size > LARGEST_MEMORY || size / VECTOR_SIZE > (size_t)gl_integer(GL_MAX_TEXTURE_BUFFER_SIZE))
        return false;
    delete_memory(memory);
    glGenBuffers(1, &memory->buffer);
    gl_bind_buffer(gpu, GL_COPY_WRITE_BUFFER, memory->buffer);
    glBufferStorage(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, access | GL_CLIENT_STORAGE_BIT);
    memory->bytes = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)size, access);
    if (!memory->bytes) {
        gl_take_error();
        return false;
    }
    memory->size = size;
    glGenTextures(1, &memory->texture);
    bind_memory(gpu, memory);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, memory->buffer);
    return true;
}

static bool is_free(GpuMemory *memory)
{
    if (memory->fence && glClientWaitSync(memory->fence, 0, 0) != GL_TIMEOUT_EXPIRED) {
        glDeleteSync(memory->fence);
        memory->fence = NULL;
    }
    return !memory->is_lent && !memory->fence;
}

GpuMemory *gpu_borrow_memory(Gpu *gpu, size_t size, char **bytes, size_t *capacity)
{
    GpuMemory *found = NULL;
    for (int i = 0; i < MOST_MEMORIES && (!found || found->size < size); i++)
        if (is_free(&gpu->memories[i]) && (!found || gpu->memories[i].size >= size))
            found = &gpu->memories[i];
    if (!found || (found->size < size && !make_memory(gpu, found, size + size / 2)))
        return NULL;
    found->is_lent = true;
    *bytes = found->bytes;
    *capacity = found->size;
    return found;
}

void gpu_return_memory(GpuMemory *memory)
{
    if (!memory)
        return;
    if (memory->is_read)
        memory->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    memory->is_lent = memory->is_read = false;
}

void gpu_set_records_in_place(Gpu *gpu, const GpuProgram *program, const RecordPlaces *records)
{
    bind_memory(gpu, records->memory);
    glUniform2i(program->spacing, records->start, records->stride);
    glUniform1iv(program->places, program->record_size, records->places);
    records->memory->is_read = true;
}

void gl_delete_records(Gpu *gpu)
{
    glDeleteBuffers(1, &gpu->records.buffer);
    for (int i = 0; i < MOST_MEMORIES; i++)
        delete_memory(&gpu->memories[i]);
}
