#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "math/digest.hpp"
#include "math/ownership.hpp"

namespace foretick::detail {

/// An ordered map whose copies share their nodes. A copy is free, and a change copies only the
/// shared nodes on its way from the root. It is a treap: in order of key, and a heap by priority.
template <class Key, class Value>
class SharedMap {
  struct Node;
  using Link = std::shared_ptr<Node>;

 public:
  using Item = std::pair<Key, Value>;

  /// Valid until its map changes.
  class Iterator {
   public:
    const Item& operator*() const { return node_->item; }
    const Item* operator->() const { return &node_->item; }
    bool operator==(const Iterator&) const = default;

    Iterator& operator++() {
      const Key& key = node_->item.first;
      node_ = first_where(node_->right ? node_->right.get() : root_,
                          [&](const Key& other) { return key < other; });
      return *this;
    }

   private:
    friend class SharedMap;
    Iterator(const Node* root, const Node* node) : root_(root), node_(node) {}

    const Node* root_;
    const Node* node_;
  };

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t memory_bytes() const { return size_ * (sizeof(Node) + sizeof(Link)); }

  [[nodiscard]] Iterator begin() const {
    return {root_.get(), first_where(root_.get(), [](const Key&) { return true; })};
  }

  [[nodiscard]] Iterator end() const { return {root_.get(), nullptr}; }

  [[nodiscard]] Iterator lower_bound(const Key& key) const {
    return {root_.get(), first_where(root_.get(), [&](const Key& other) { return other >= key; })};
  }

  /// The last item for which `matches` holds, or null.
  [[nodiscard]] const Item* find_last(const auto& matches) const {
    return last_match(root_.get(), matches);
  }

  /// Null if it has none.
  [[nodiscard]] const Value* find(const Key& key) const {
    const Iterator found = lower_bound(key);
    return found != end() && found->first == key ? &found->second : nullptr;
  }

  /// The key must be new.
  void insert(Key key, Value value) {
    auto node = std::make_shared<Node>(
        Node{{std::move(key), std::move(value)}, digest_of(++insertions_), nullptr, nullptr});
    Link* place = &root_;
    while (*place && (*place)->priority > node->priority) {
      place = &toward(node->item.first, own(*place));
    }
    split(std::move(*place), node->item.first, node->left, node->right);
    *place = std::move(node);
    ++size_;
  }

  /// If it has that key.
  void erase(Key key) {
    Link* place = &root_;
    while (*place && (*place)->item.first != key) {
      place = &toward(key, own(*place));
    }
    if (*place) {
      Node& node = own(*place);
      *place = joined(std::move(node.left), std::move(node.right));
      --size_;
    }
  }

 private:
  struct Node {
    Item item;
    std::uint64_t priority;
    Link left;
    Link right;
  };

  /// `holds` must be false up to some key, and true from there on.
  static const Node* first_where(const Node* node, const auto& holds) {
    const Node* first = nullptr;
    while (node != nullptr) {
      first = holds(node->item.first) ? node : first;
      node = (first == node ? node->left : node->right).get();
    }
    return first;
  }

  static const Item* last_match(const Node* node, const auto& matches) {
    if (node == nullptr) {
      return nullptr;
    }
    if (const Item* later = last_match(node->right.get(), matches)) {
      return later;
    }
    return matches(node->item) ? &node->item : last_match(node->left.get(), matches);
  }

  /// The node, copied first if it is shared. The link itself must not be.
  static Node& own(Link& link) {
    if (!is_sole_owner(link)) {
      link = std::make_shared<Node>(*link);
    }
    return *link;
  }

  static Link& toward(const Key& key, Node& node) {
    return key < node.item.first ? node.left : node.right;
  }

  static void split(Link tree, const Key& key, Link& lower, Link& higher) {
    if (!tree) {
      return;
    }
    Link& rest = toward(key, own(tree));
    const bool is_higher = &rest == &tree->left;
    split(std::move(rest), key, is_higher ? lower : rest, is_higher ? rest : higher);
    (is_higher ? higher : lower) = std::move(tree);
  }

  static Link joined(Link lower, Link higher) {
    if (!lower || !higher) {
      return lower ? lower : higher;
    }
    if (lower->priority > higher->priority) {
      Link& right = own(lower).right;
      right = joined(std::move(right), std::move(higher));
      return lower;
    }
    Link& left = own(higher).left;
    left = joined(std::move(lower), std::move(left));
    return higher;
  }

  Link root_;
  std::size_t size_ = 0;
  std::uint64_t insertions_ = 0;
};

}  // namespace foretick::detail
