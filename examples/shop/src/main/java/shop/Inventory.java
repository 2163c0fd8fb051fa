package shop;

public interface Inventory {
    int available(String sku);

    void reserve(String sku, int quantity);

    void release(String sku, int quantity);
}
