// The pixels of masks.

#include "objects.hpp"
#include "outputs.hpp"
#include "reader.hpp"

using namespace foretick;
using namespace foretick::c;

ft_status ft_bitmap_create(size_t width, size_t height, const ft_byte* pixels, size_t size,
                           ft_bitmap** bitmap) {
  return guarded([&] {
    ft_bitmap*& made = required("bitmap", bitmap);
    made = make_handle<BitmapObject>(
        Bitmap::from_bytes(width, height, items_of("pixels", pixels, size)));
  });
}

ft_status ft_bitmap_unpack(size_t width, size_t height, const ft_byte* rows, size_t size,
                           ft_bitmap** bitmap) {
  return guarded([&] {
    ft_bitmap*& made = required("bitmap", bitmap);
    made =
        make_handle<BitmapObject>(Bitmap::from_packed(width, height, items_of("rows", rows, size)));
  });
}

ft_status ft_bitmap_pack(const ft_bitmap* bitmap, ft_buffer* rows) {
  return guarded([&] {
    const Use<const BitmapObject> object("bitmap", bitmap);
    Buffer<ft_byte>("rows", rows).fill(object->bitmap.packed());
  });
}

ft_status ft_bitmap_size(const ft_bitmap* bitmap, size_t* width, size_t* height) {
  return guarded([&] {
    const Use<const BitmapObject> object("bitmap", bitmap);
    size_t& columns = required("width", width);
    size_t& rows = required("height", height);
    columns = object->bitmap.width();
    rows = object->bitmap.height();
  });
}

ft_status ft_bitmap_is_solid(const ft_bitmap* bitmap, size_t column, size_t row,
                             ft_bool* is_solid) {
  return guarded([&] {
    const Use<const BitmapObject> object("bitmap", bitmap);
    required("is_solid", is_solid) = object->bitmap.is_solid(column, row) ? 1 : 0;
  });
}

ft_status ft_bitmap_count_solid(const ft_bitmap* bitmap, size_t* count) {
  return guarded([&] {
    const Use<const BitmapObject> object("bitmap", bitmap);
    required("count", count) = object->bitmap.solid_count();
  });
}

ft_status ft_mask_trace(const ft_mask* mask, double tolerance, const ft_polygon** outline) {
  return guarded([&] {
    const ft_polygon*& answer = required("outline", outline);
    answer = make_answer(trace(read_required<Mask>("mask", mask), tolerance));
  });
}
