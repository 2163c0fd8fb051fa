package shop;

import java.util.List;
import org.springframework.data.repository.CrudRepository;

public interface OrderRepository extends CrudRepository<Order, Long> {
    List<Order> findByStatus(Order.Status status);

    int countByCustomerId(long customerId);
}
